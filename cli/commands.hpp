#pragma once

#include "cli/context.hpp"

namespace notakto::cli {

Exit run_solve(Context& context, Cluster& cluster);
Exit run_analyze(Context& context);

Exit run_verify(Context& context);
Exit run_move(Context& context);
Exit run_report(Context& context);

Exit run_table_show(Context& context);
Exit run_table_audit(Context& context);
Exit run_table_search(Context& context);
Exit run_quotient(Context& context);

}  // namespace notakto::cli
