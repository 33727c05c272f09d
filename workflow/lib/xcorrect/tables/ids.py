"""Names as they appear in paths, wildcards and job names."""

import hashlib
import re
from base64 import b32encode

SAFE_ID = r"[A-Za-z0-9][A-Za-z0-9-]*"  # for wildcard constraints


def safe_id(name: str) -> str:
    """The name's letters and digits, then 60 bits of its hash.

    The hash keeps apart names that differ only in punctuation, or in case where the file system ignores it.
    """
    stem = "-".join(re.findall(r"[A-Za-z0-9]+", name))[:32].rstrip("-") or "x"
    digest = hashlib.sha256(name.encode(errors="surrogatepass")).digest()
    return f"{stem}-{b32encode(digest)[:12].decode().lower()}"
