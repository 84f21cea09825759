clsandbox_program(clsandbox-handout internals)
