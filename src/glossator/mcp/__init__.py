"""A library's answers as tools for an assistant, by the Model Context Protocol. `server` alone needs the SDK."""
