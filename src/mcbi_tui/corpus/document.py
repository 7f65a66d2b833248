"""The unit that readers produce and the project stores."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class Document:
    """A text and what its source says about it. Only `text` becomes vocabulary."""

    id: str
    text: str
    title: str = ""
    url: str = ""
    suggestions: tuple[str, ...] = ()
    fields: dict[str, str] = field(default_factory=dict)
