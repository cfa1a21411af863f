def test_a_name_of_another_project_is_no_claim(repo):
    example = "import requests\nimport shop\n\nrequests.get('a', timeout=1)\nshop.pay()\n"
    repo.commit({"README.md": f"```python\n{example}```\n", "shop.py": "def pay(): ...\n"})
    report = repo.check()
    assert report.tally.supported
    assert report.tally.undecided == 0
    assert not any("requests" in result.claim.text for result in report.results)
