"""The table reader, compiled for the page except `files`, `frames`, `options` and `workbook`."""
