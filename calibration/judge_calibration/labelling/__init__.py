"""`judge label`: a page on which a person gives verdicts without seeing the judge's."""
