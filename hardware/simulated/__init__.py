"""Parts for the real drivers to run on when there is no table: chips, wires, motors and cards."""
