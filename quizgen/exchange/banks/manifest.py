"""The list of contents that both kinds of QTI package hold."""

from collections.abc import Iterable
from dataclasses import dataclass

from quizgen.exchange.banks.markup import Maker, document


@dataclass(frozen=True)
class Resource:
    identifier: str
    type: str
    path: str
    needs: tuple[str, ...] = ()  # other resources
    images: tuple[str, ...] = ()


def manifest(namespace: str, name: str, resources: Iterable[Resource]) -> bytes:
    make = Maker(namespace)
    entries = (
        make.resource(
            *(make.file(href=path) for path in (resource.path, *resource.images)),
            *(make.dependency(identifierref=other) for other in resource.needs),
            identifier=resource.identifier,
            type=resource.type,
            href=resource.path,
        )
        for resource in resources
    )
    return document(
        make.manifest(make.organizations(), make.resources(*entries), identifier=f"{name}_manifest")
    )
