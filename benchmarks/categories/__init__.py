"""The arena's categories against first requests that a model wrote and labelled."""
