clsandbox_program(clsandbox-play internals)
