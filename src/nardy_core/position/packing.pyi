# Everything in this module is declared in its .pxd file, for other extensions.
