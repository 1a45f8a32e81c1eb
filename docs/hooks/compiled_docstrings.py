"""An extension for Griffe, which reads the package for the API reference.

Griffe reads a Cython module from its stub, which has the types. The docstrings are in the compiled module.
"""

import importlib
import inspect

import griffe

LONGEST_VALUE = 80  # Of a constant that is shown with its name, in characters.


def take_docstrings(described, running):
    for name, member in described.members.items():
        if not member.is_alias and not name.startswith("_") and hasattr(running, name):
            found = getattr(running, name)
            # A constant's `__doc__` would be that of its type.
            if member.docstring is None and found.__doc__ != type(found).__doc__:
                member.docstring = griffe.Docstring(inspect.getdoc(found) or "", parent=member)
            if member.is_class:
                take_docstrings(member, found)


class CompiledDocstrings(griffe.Extension):
    def on_class_members(self, *, cls, **_):
        for name in list(cls.members):
            if name.startswith("__") and name != "__init__":  # The reference would list each special method.
                cls.del_member(name)

    def on_attribute_instance(self, *, attr, **_):
        if len(str(attr.value)) > LONGEST_VALUE:
            attr.value = None

    def on_module_members(self, *, mod, **_):
        if mod.filepath.suffix == ".pyi" and ".engine." not in mod.path:
            # A stub's overloads have no implementation to stand under, so the last and widest one serves.
            for name, overloads in mod.overloads.items():
                if overloads:
                    mod.set_member(name, overloads[-1])
            take_docstrings(mod, importlib.import_module(mod.path))
        elif mod.path.startswith(("nardy_core.adapters.bgsage", "nardy_core.adapters.gnubg_nn")):
            # A name that a stand-in does not offer says why when it is made.
            take_docstrings(mod, importlib.import_module(mod.path))
