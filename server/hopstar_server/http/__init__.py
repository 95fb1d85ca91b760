"""HTTP: the routes, as a Starlette app, and the uvicorn server that owns the port."""
