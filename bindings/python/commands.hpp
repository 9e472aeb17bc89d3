#pragma once

#include <nanobind/nanobind.h>

namespace notakto::python {

/// Adds `keywords_of` and `run`, through which the package runs the program's own commands.
void define_commands(nanobind::module_& module);

}  // namespace notakto::python
