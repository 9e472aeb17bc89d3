// A misère quotient as text, as JSON and as a certificate.
#pragma once

#include <functional>
#include <string>

#include "solver/model/quotient.hpp"

namespace notakto {

std::string quotient_text(const DerivedQuotient& derived);
/// `toml` is empty if there is no table.
std::string quotient_json(const DerivedQuotient& derived, const std::string& toml);
/// For a quotient that is settled, a line at a time; docs/internals/formats.md has the format.
void write_quotient_certificate(const DerivedQuotient& derived,
                                const std::function<void(std::string_view)>& write);

}  // namespace notakto
