"""The live preview, the dataset browser, the report and the schemas for editors."""
