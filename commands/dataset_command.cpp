#include <deque>

#include "commands/commands.hpp"
#include "commands/context.hpp"
#include "commands/flag_sets.hpp"
#include "reports/labels/dataset_file.hpp"
#include "reports/render/evaluation.hpp"

namespace notakto::commands {
namespace {

Exit run_dataset(Context& context) {
  constexpr double kUsualTestShare = 0.1;
  const Flags& flags = context.flags();
  Session& session = context.session();
  if (!flags.output) fail("dataset needs a file to write: -o NAME.csv, NAME.jsonl or NAME.npz");
  if (flags.test_share && !flags.test_output)
    fail("--test-share needs a file for that part: --test FILE");
  std::deque<DatasetFile> files;
  files.emplace_back(*flags.output, session.notation());
  if (flags.test_output) files.emplace_back(*flags.test_output, session.notation());

  bool has_distances = false;
  const auto begin = [&](const DatasetSize& expected, bool with_distances) {
    has_distances = with_distances;
    files.front().begin(expected.training, has_distances);
    if (flags.test_output) files.back().begin(expected.test, has_distances);
  };
  const auto take = [&](const Labels& labels, DatasetPart part) {
    (part == DatasetPart::Test ? files.back() : files.front()).write(labels);
  };
  const DatasetSize size =
      session.dataset(flags.test_output ? flags.test_share.value_or(kUsualTestShare) : 0,
                      {.needs_count = std::ranges::any_of(files, &DatasetFile::needs_count),
                       .begin = begin,
                       .take = take});
  for (DatasetFile& file : files) file.finish();
  context.require_inputs_unchanged();
  for (DatasetFile& file : files) file.commit();

  const std::string tests =
      flags.test_output
          ? fmt::format(", and {} to {}", with_commas(size.test), printable(*flags.test_output))
          : "";
  context.print_either(dataset_json(session.game(), size, has_distances, context.seconds()),
                       fmt::format("Wrote {} to {}{}.\n", counted(size.training, "position"),
                                   printable(*flags.output), tests));
  return Exit::Done;
}

void declare_dataset(Arguments& command) {
  Flags& flags = command.flags();
  add_game_operand(command);
  add_from(command);
  command.number("--sample", flags.sample, 1, kNoLimit,
                 "Draw N evenly, without repeats (default: all)");
  command.number("--seed", flags.seed, 0, kNoLimit, "For --sample (default 0)");
  command.flag("--classes", flags.dataset.one_per_class, "One position of each symmetry class");
  command.flag("--balanced", flags.dataset.balanced, "Draw as many for each move number");
  command.flag("--no-distance", flags.dataset.without_distances,
               "Leave out the distance to the end");
  command.file("--test", FileUse::Write, flags.test_output,
               "Write some symmetry classes here, and not to -o");
  command.share("--test-share", flags.test_share, "The share of those classes (default 0.1)");
}

}  // namespace

Command dataset_definition() {
  return {.name = "dataset",
          .job = "Write labelled positions, as .csv, .jsonl or .npz",
          .examples =
              "notakto dataset 4x4 -o all.csv\n"
              "notakto dataset 5x5 --sample 1000000 --seed 1 -o train.npz --test test.csv\n"
              "notakto dataset 6x6 --sample 50000 --balanced --classes -o balanced.jsonl",
          .declare = declare_dataset,
          .run = run_dataset,
          .prints_beside_output = true};
}

}  // namespace notakto::commands
