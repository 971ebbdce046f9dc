"""Short ways to declare a table. Migrations use them too, so what they make can't change."""

from typing import Any

from sqlalchemy import BigInteger, Column, Index, text


def key(name: str, kind: Any = BigInteger) -> Column[Any]:
    return Column(name, kind, primary_key=True, autoincrement=False)


def required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def index_where_set(name: str, column: str, *columns: str, unique: bool = False) -> Index:
    where = text(f"{column} IS NOT NULL")
    return Index(name, column, *columns, unique=unique, sqlite_where=where, postgresql_where=where)
