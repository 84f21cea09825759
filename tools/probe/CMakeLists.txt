clsandbox_program(clsandbox-probe devices)
