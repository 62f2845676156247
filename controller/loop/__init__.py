"""The one loop: inputs come in, a flow acts on them, the store commits, and a scene goes out."""
