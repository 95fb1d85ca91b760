"""A game as text, to save, send and read back."""

from hopstar_engine.record.model import Record, RecordError
from hopstar_engine.record.reading import read_record
from hopstar_engine.record.writing import write_record

__all__ = ["Record", "RecordError", "read_record", "write_record"]
