"""Showing a number or a date as its format code says, in a cell or in a chart. `number_format` is the way in."""
