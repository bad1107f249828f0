"""The rules of the table, as opposed to those of the cards: seats, time and what counts. No file here does I/O."""
