import pytest
from model_server import ModelServer, cite, claims, found


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


@pytest.fixture
def scores(repo, server):
    """A repository with one false statement, which the server's models find and refute."""
    server.on("Claims", claims(found("ranked in ascending order")), when="in ascending order")
    server.agree("REFUTES", cite("scores.py", "reverse=True"), wrong_words="ascending")
    return repo.commit(
        {
            "scores.py": "def rank(scores):\n    return sorted(scores, reverse=True)\n",
            "README.md": "# Scores\n\nThe scores are ranked in ascending order.\n",
        }
    )
