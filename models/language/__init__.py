"""Language models behind one small interface. Their libraries are imported only in the worker."""
