#pragma once

#include <benchmark/benchmark.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace notakto::bench {

/// Registers `work` to be timed by the clock on the wall, with so many threads.
void add(const std::string& name, int threads, const std::function<void(benchmark::State&)>& work);

/// A file in a folder that is removed at the end.
std::filesystem::path scratch_file(const std::string& name);

/// Runs a program with its output thrown away. It must succeed.
void run_process(std::vector<std::string> command);

void add_matcher_benchmarks();
void add_solver_benchmarks();
void add_verifier_benchmarks();
void add_process_benchmarks();

}  // namespace notakto::bench
