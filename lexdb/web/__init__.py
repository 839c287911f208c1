"""The Datasette plugin: pages, JSON and SQL functions over each lexdb database that is served."""
