#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "solver/model/certificate.hpp"

namespace notakto {

/// Gives `write` a certificate for `notakto-check`, a line at a time; docs/internals/formats.md has
/// the format. The verdict must be proved or refuted.
void write_certificate(const std::string& strategy, const Verification& result,
                       const CertificateContents& contents,
                       const std::function<void(std::string_view)>& write);

}  // namespace notakto
