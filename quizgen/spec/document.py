"""YAML as an author means it: every scalar stays text, and every value knows its place."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias, TypeVar

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from quizgen.maths.analysis import suggest
from quizgen.spec.faults import Faults, Place, listed

MAX_NESTING = 20
MAX_VALUES = 20_000

Route: TypeAlias = tuple[str | int, ...]
_Model = TypeVar("_Model", bound=BaseModel)

_QUOTE_IT = "Put the whole value in single quotes, or on its own lines after a |."
_NULLS = ("", "~", "null")
_EXPECTED = {
    "string_type": "a text",
    "list_type": "a list, with a - before each item",
    "dict_type": "keys with values",
    "model_type": "keys with values",
}


class Document:
    """A YAML file's data. Faults collect in `faults`; only broken syntax stops the reading."""

    def __init__(self, text: str, file: str, faults: Faults | None = None) -> None:
        self.file = file
        self.faults = faults or Faults()
        self._lines = re.split("\r\n|[\n\r\x85\u2028\u2029]", text)
        self._places: dict[Route, Place] = {}
        self._key_places: dict[Route, Place] = {}
        self._anchors: dict[str, list[yaml.Event]] = {}
        self._replayed: list[yaml.Event] = []
        self._seen: list[yaml.Event] = []
        self._events: Iterator[yaml.Event] = yaml.parse(text, Loader=yaml.CBaseLoader)
        try:
            self.data = self._root()
        except yaml.MarkedYAMLError as error:
            raise self._syntax_error(error) from None
        except yaml.reader.ReaderError:
            match = yaml.reader.Reader.NON_PRINTABLE.search(text)
            line = text.count("\n", 0, match.start() if match else 0) + 1
            raise Place(file, line, 1).error("a control character is here. Delete it.") from None

    def place(self, *route: str | int) -> Place:
        """Where the value at this route is, or else the nearest thing that holds it."""
        while route and route not in self._places:
            route = route[:-1]
        return self._places.get(route, Place(self.file, 1, 1))

    def key_place(self, *route: str | int) -> Place:
        return self._key_places.get(route) or self.place(*route)

    def validate(self, model: type[_Model]) -> _Model:
        """The data as the model, or a SpecError with every fault."""
        result = self.salvage(model)
        self.faults.raise_any()
        return result

    def salvage(self, model: type[_Model]) -> _Model:
        """The model of whatever is sound, so that checking can go on. Faults are only noted."""
        if not isinstance(self.data, dict):
            keys = listed(name for name, field in model.model_fields.items() if field.is_required())
            raise self.place().error(f"the file must hold keys with values, such as {keys}.")
        for attempt in range(4):
            try:
                return model.model_validate(self.data)
            except ValidationError as error:
                for details in reversed(error.errors()):
                    if not attempt:
                        self._note(details, model)
                    self._discard(details)
        self.faults.raise_any()
        raise AssertionError("the first attempt noted a fault")

    def _note(self, error: ErrorDetails, model: type[BaseModel]) -> None:
        route, kind = error["loc"], error["type"]
        name = next((f"`{step}`" for step in reversed(route) if isinstance(step, str)), "the file")
        if kind == "missing":
            self.faults.add(self.key_place(*route[:-1]), f"{name} is missing here. Add it.")
        elif kind == "extra_forbidden":
            keys = _keys_at(model, route[:-1])
            cure = suggest(str(route[-1]), keys) or f" The keys here are {listed(keys)}."
            self.faults.add(self.key_place(*route), f"{name} is not a key here.{cure}")
        elif kind in _EXPECTED:
            misread = kind == "string_type" and error["input"] is not None
            cure = f" {_QUOTE_IT}" if misread else ""
            self.faults.add(self.place(*route), f"{name} must be {_EXPECTED[kind]}.{cure}")
        else:
            reason = error["msg"].removeprefix("Value error, ").replace("Input should", "it must")
            self.faults.add(self.place(*route), f"{name}: {reason.partition(', unable')[0]}.")

    def _discard(self, error: ErrorDetails) -> None:
        holder, key, value = None, None, self.data
        for step in error["loc"]:
            try:
                holder, key, value = value, step, value[step]
            except (LookupError, TypeError):
                if error["type"] == "missing" and isinstance(value, dict):
                    value[step] = ""
                    return
                break
        if isinstance(holder, dict | list):
            holder.pop(key)  # type: ignore[arg-type]

    def _root(self) -> Any:
        next(self._events)
        if isinstance(next(self._events), yaml.StreamEndEvent):
            return None
        data = self._value(self._next(), ())
        next(self._events)
        if isinstance(event := next(self._events), yaml.DocumentStartEvent):
            raise self._place(event).error("a file holds one document. Split it at this ---.")
        return data

    def _next(self) -> yaml.Event:
        event = self._replayed.pop() if self._replayed else next(self._events)
        if len(self._seen) > MAX_VALUES:
            limit = f"a file may hold at most {MAX_VALUES:,} values, counting what aliases repeat."
            raise self._place(event).error(limit)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._place(event).error(f"no &{event.anchor} comes before this. {_QUOTE_IT}")
            self._replayed += reversed(self._anchors[event.anchor])
            return self._next()
        self._seen.append(event)
        return event

    def _place(self, event: Any) -> Place:
        start, end = event.start_mark, event.end_mark
        lines = tuple(self._lines[start.line : end.line + 1])
        quoted = getattr(event, "style", "") in ("'", '"', "|", ">")
        return Place(self.file, start.line + 1, start.column + 1, lines, quoted)

    def _value(self, event: Any, route: Route) -> Any:
        place = self._places[route] = self._place(event)
        first = len(self._seen) - 1
        if len(route) > MAX_NESTING:
            raise place.error(f"values may be nested at most {MAX_NESTING} deep.")
        if event.tag:
            self.faults.add(place, f"a value can't start with !. {_QUOTE_IT}")
        if isinstance(event, yaml.ScalarEvent):
            value: Any = self._scalar(event, place)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = []
            while not isinstance(item := self._next(), yaml.SequenceEndEvent):
                value.append(self._value(item, (*route, len(value))))
        else:
            value = self._mapping(route)
        if event.anchor:
            self._anchors[event.anchor] = self._seen[first:]
        return value

    def _scalar(self, event: Any, place: Place) -> str | None:
        if event.style == '"' and re.search(r"[\a\b\f\v\r\0\x1b]|\$[^$]*[\t\n][a-z]", event.value):
            self.faults.add(
                place,
                r"in double quotes, YAML turns \f, \t, \b and the like into control characters. "
                "Use single quotes, or write the text on its own lines after a |.",
            )
        elif not place.quoted and event.value.count("$") % 2:
            after = self._lines[event.end_mark.line][event.end_mark.column :]
            if re.match(r"\s+#.*\$", after):
                self.faults.add(place, f"YAML drops all that follows ` #`. {_QUOTE_IT}")
        return event.value if place.quoted or event.value not in _NULLS else None

    def _mapping(self, route: Route) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        while not isinstance(event := self._next(), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._place(event).error(f"YAML reads {{ and [ as its own. {_QUOTE_IT}")
            key, place = event.value, self._place(event)
            value = self._value(self._next(), (*route, key))
            if key == "<<" and isinstance(value, dict):
                merged = value
                continue
            if key in own:
                line = self._key_places[*route, key].line
                self.faults.add(place, f"`{key}` is already on line {line}. Rename or remove one.")
            own[key], self._key_places[*route, key] = value, place
        return merged | own

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> Exception:
        problem, mark = error.problem or "", error.problem_mark
        if error.context_mark and ("end of stream" in problem or "flow" in (error.context or "")):
            mark = error.context_mark
        line, column = (mark.line, mark.column) if mark else (0, 0)
        place = Place(self.file, line + 1, column + 1, tuple(self._lines[line : line + 1]))
        if place.lines and "\t" in place.lines[0][: column + 1]:
            return place.error("YAML allows no tab here. Indent with spaces.")
        return place.error(
            f"this is not valid YAML: {problem}. Check the indentation. Does the value hold `: ` "
            f"or a backslash, or start with a bracket or a quote? {_QUOTE_IT}"
        )


def _keys_at(model: type[BaseModel], route: Route) -> list[str]:
    """The keys that the model allows at this route."""
    found = model
    for step in route:
        if step in found.model_fields:
            waiting = [found.model_fields[str(step)].annotation]
            for kind in waiting:
                waiting += getattr(kind, "__args__", ())
            found = next((k for k in waiting if hasattr(k, "model_fields")), found)  # type: ignore[assignment]
    return [field.alias or name for name, field in found.model_fields.items()]
