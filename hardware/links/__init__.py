"""Serial ports, and links over them that outlive a pulled cable."""
