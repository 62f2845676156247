"""What any program needs of its machine: files, the log, errors and other processes."""
