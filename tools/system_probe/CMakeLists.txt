clsandbox_program(clsandbox-system-probe internals)
