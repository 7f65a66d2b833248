"""Which URLs and network addresses may be asked."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from httpx2 import URL, InvalidURL

from mcbi_tui.errors import McbiError

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Older Pythons call most of this block global.
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")
_WIKIMEDIA = {
    "mediawiki", "wikibooks", "wikidata", "wikimedia", "wikinews", "wikipedia", "wikiquote",
    "wikisource", "wikiversity", "wikivoyage", "wiktionary",
}  # fmt: skip


def is_public(text: str) -> bool:
    """Whether an IP address is one of the open internet, however IPv6 may wrap it."""
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        translated = IPv4Address(address.packed[-4:]) if address in _NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            return is_public(str(inner))
        return address.is_global and address in _GLOBAL_UNICAST
    return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS


def web_url(text: str, base: URL | None = None) -> URL | None:
    """An HTTP(S) URL in one spelling, without password or fragment. None for anything else."""
    try:
        url = base.join(text.strip()) if base else URL(text.strip())
        if url.scheme in ("http", "https") and url.host and 0 < (url.port or 80) < 2**16:
            return url.copy_with(raw_path=url.raw_path, userinfo=b"", fragment=None)
    except (InvalidURL, ValueError):
        pass
    return None


def service_url(text: str) -> URL:
    if url := web_url(text):
        return url.copy_with(userinfo=URL(text.strip()).userinfo)
    raise McbiError(f"{text!r} is not a web address. Give one that starts with http:// or https://")


def is_wikimedia(url: URL) -> bool:
    *_, name, ending = f".{url.host}".split(".")
    return ending == "org" and name in _WIKIMEDIA
