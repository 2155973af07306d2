"""What has changed between two scenes. `page/changes.js` applies the result."""

from msgspec import Struct


def changes(old: object, new: object) -> object:
    """A map of the fields or places that differ, or else the new value whole.

    A list's map has its length under "#". A whole value that is a map either has a `type`, or
    takes the place of nothing.
    """
    if isinstance(new, Struct) and type(old) is type(new):
        fields = ((name, getattr(old, name), getattr(new, name)) for name in new.__struct_fields__)
        return {name: changes(was, value) for name, was, value in fields if was != value}
    if type(new) is tuple and type(old) is tuple and old and new and isinstance(new[0], Struct):
        pairs = enumerate(zip((*old, *[None] * len(new)), new, strict=False))
        return {"#": len(new)} | {
            str(n): changes(was, now) for n, (was, now) in pairs if was != now
        }
    return new
