"""Controls, readouts, plots and the binding between them. Independent of any lab."""
