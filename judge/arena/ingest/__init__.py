"""Take logs into a store, again and again without duplicates."""

from judge.arena.ingest.ingesting import ingest
from judge.arena.ingest.reading import Reading
from judge.arena.ingest.report import Ingested

__all__ = ["Ingested", "Reading", "ingest"]
