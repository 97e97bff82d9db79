"""The categories' rules against first requests that a model wrote and labelled."""
