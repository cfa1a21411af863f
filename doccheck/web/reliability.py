"""How far a source is trusted, by its address alone. The scores are priors, not measurements."""

from urllib.parse import urlsplit

_DOMAINS = {
    0.9: "gov mil gov.uk europa.eu edu ac.uk ietf.org rfc-editor.org w3.org whatwg.org iso.org "
    "unicode.org python.org kernel.org developer.mozilla.org",
    0.7: "wikipedia.org readthedocs.io github.com gitlab.com",
    0.5: "stackoverflow.com stackexchange.com superuser.com serverfault.com discuss.python.org",
    0.3: "medium.com dev.to reddit.com quora.com x.com twitter.com facebook.com linkedin.com "
    "youtube.com blogspot.com wordpress.com substack.com",
}
_SCORES = {domain: score for score, domains in _DOMAINS.items() for domain in domains.split()}
MANUAL = 0.7
UNKNOWN = 0.5
UNENCRYPTED_PENALTY = 0.1


def reliability(url: str) -> float:
    """From 0 to 1. The longest listed suffix of the host decides."""
    parts = urlsplit(url)
    labels = (parts.hostname or "").rstrip(".").split(".")
    suffixes = (".".join(labels[start:]) for start in range(len(labels)))
    unlisted = MANUAL if labels[0] in ("docs", "developer") else UNKNOWN
    score = next((_SCORES[suffix] for suffix in suffixes if suffix in _SCORES), unlisted)
    return round(score - (0 if parts.scheme == "https" else UNENCRYPTED_PENALTY), 2)
