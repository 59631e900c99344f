#include "cmacsim/measure/profile.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "cmacsim/measure/functions.hpp"
#include "cmacsim/measure/timing.hpp"
#include "testbench/cosim/diagnosis.hpp"

namespace cmacsim {
namespace {

using testbench::kShareNames;
using testbench::kShares;
using testbench::Profile;
using testbench::Timeline;

Json statistics_json(const Profile::Counts& counts, uint64_t recalls, double clock_mhz) {
  Json json = latency_json(counts);
  const uint64_t total = testbench::total_of(counts);
  const double mean = static_cast<double>(total) / recalls;
  json.update({{"total", total}, {"mean", mean}, {"mean_ns", mean * 1000 / clock_mhz}});
  return json;
}

Json recall_json(const testbench::RecallProfile& recall) {
  Json json = {{"index", recall.index}, {"began", recall.began}, {"cycles", recall.end_to_end}};
  for (size_t share = 0; share < kShares; ++share) {
    json["shares"][kShareNames[share]] = recall.shares[share];
  }
  return json;
}

Json profile_json(const Profile& profile, double clock_mhz) {
  Json json = {{"recalls", profile.recalls},
               {"commands", profile.commands},
               {"unbalanced", profile.unbalanced},
               {"instructions", latency_json(profile.instructions)}};
  for (size_t group = 0; group < profile.groups.size(); ++group) {
    json["groups"][testbench::kGroupNames[group]] =
        statistics_json(profile.groups[group], profile.recalls, clock_mhz);
  }
  for (size_t share = 0; share < kShares; ++share) {
    Json& entry = json["shares"][kShareNames[share]];
    entry = statistics_json(profile.shares[share], profile.recalls, clock_mhz);
    entry["group"] = testbench::kGroupNames[static_cast<size_t>(testbench::kGroupOfShare[share])];
  }
  for (const testbench::RecallProfile& recall : profile.worst) {
    json["worst"].push_back(recall_json(recall));
  }
  return json;
}

Json slice_json(const std::string& name, uint64_t from, uint32_t cycles) {
  return {{"name", name}, {"from", from}, {"cycles", cycles}};
}

Json timeline_json(const Timeline& timeline, const cmac::Build& build) {
  // By platform::Activity
  constexpr std::array kActivities = {"driver", "bus", "asleep", "interrupts"};
  Json json = {{"began", timeline.began}, {"cycles", timeline.cycles}};
  for (const testbench::Span& span : timeline.spans) {
    Json slice =
        slice_json(kActivities[static_cast<size_t>(span.activity)], span.from, span.cycles);
    if (span.activity == platform::Activity::kOnBus) {
      slice["register"] = testbench::register_name(build, span.address);
    }
    json["processor"].push_back(std::move(slice));
  }
  for (const testbench::CommandProfile& command : timeline.commands) {
    Json phases;
    uint64_t from = command.accepted;
    for (size_t phase = 0; phase < model::kPhases; from += command.phases[phase++]) {
      if (command.phases[phase] == 0) continue;
      phases.push_back(slice_json(kShareNames[phase], from, command.phases[phase]));
    }
    json["commands"].push_back({{"index", command.index}, {"phases", std::move(phases)}});
  }
  return json;
}

// Slices on one track must not overlap, so each command goes on the first track that is free.
class PerfettoTrace {
 public:
  explicit PerfettoTrace(double clock_mhz) : clock_mhz_(clock_mhz) {
    name_track(kMarkers, "Marked recalls");
    name_track(kProcessor, "Processor");
    name_track(kFunctions, "Functions");
  }

  void add(const Json& timeline, const char* name, const Json& functions) {
    for (const Json& slice : functions) add_slice(kFunctions, slice);
    add_slice(kMarkers, slice_json(name, timeline.at("began"), timeline.at("cycles")));
    for (const Json& slice : timeline.at("processor")) add_slice(kProcessor, slice);
    for (const Json& command : timeline.at("commands")) {
      const size_t lane = free_lane(command.at("phases").front().at("from"));
      for (Json slice : command.at("phases")) {
        slice["recall"] = command.at("index");
        free_from_[lane] = add_slice(kFirstLane + lane, slice);
      }
    }
  }

  Json json() && { return {{"displayTimeUnit", "ns"}, {"traceEvents", std::move(events_)}}; }

 private:
  enum Track { kMarkers = 2, kProcessor, kFunctions, kFirstLane };

  void name_track(size_t track, const std::string& name) {
    events_.push_back({{"ph", "M"},
                       {"name", "thread_name"},
                       {"pid", 1},
                       {"tid", track},
                       {"args", {{"name", name}}}});
  }

  size_t free_lane(uint64_t cycle) {
    const size_t lane = std::find_if(free_from_.begin(), free_from_.end(),
                                     [&](uint64_t free) { return free <= cycle; }) -
                        free_from_.begin();
    if (lane == free_from_.size()) {
      free_from_.push_back(0);
      name_track(kFirstLane + lane, fmt::format("Accelerator, command {}", lane + 1));
    }
    return lane;
  }

  // Returns its end. Perfetto keeps whole nanoseconds, so rounding here keeps neighbours apart.
  uint64_t add_slice(size_t track, const Json& slice) {
    const auto nanoseconds = [&](uint64_t cycle) {
      return std::round(cycle * 1000.0 / clock_mhz_);
    };
    const uint64_t from = slice.at("from");
    const uint64_t until = from + slice.at("cycles").get<uint64_t>();
    events_.push_back({{"ph", "X"},
                       {"name", slice.value("register", slice.at("name").get<std::string>())},
                       {"pid", 1},
                       {"tid", track},
                       {"ts", nanoseconds(from) / 1000},
                       {"dur", (nanoseconds(until) - nanoseconds(from)) / 1000},
                       {"args", slice}});
    return until;
  }

  double clock_mhz_;
  Json events_;
  std::vector<uint64_t> free_from_;
};

// A typical timeline and the worst one, for the report's pipeline diagrams.
Json timeline_series(const Profile& profile, const cmac::Build& build) {
  const int64_t median = latency_json(profile.end_to_end).at("p50");
  const auto typical =
      std::min_element(profile.first_timelines.begin(), profile.first_timelines.end(),
                       [&](const Timeline& a, const Timeline& b) {
                         return std::abs(a.cycles - median) < std::abs(b.cycles - median);
                       });
  return {{"typical", timeline_json(*typical, build)},
          {"worst", timeline_json(profile.worst_timeline, build)}};
}

// The first timelines and the worst one, in the Trace Event Format.
Json perfetto_trace(const Profile& profile, const cmac::Build& build, const Json& functions,
                    double clock_mhz) {
  PerfettoTrace trace(clock_mhz);
  const Timeline& worst = profile.worst_timeline;
  const auto add = [&](const Timeline& timeline) {
    trace.add(timeline_json(timeline, build),
              timeline.began == worst.began ? "worst recall" : "recall",
              functions.is_null() ? Json::array() : function_slices(functions, timeline.began));
  };
  for (const Timeline& timeline : profile.first_timelines) add(timeline);
  if (worst.began > profile.first_timelines.back().began) add(worst);
  return std::move(trace).json();
}

}  // namespace

void add_profile(Results& results, const Profile& profile, double clock_mhz, OutputFolder* folder) {
  if (profile.recalls == 0) return;
  results.figures["profile"] = profile_json(profile, clock_mhz);
  results.series["timelines"] = timeline_series(profile, results.design.build);
  Json functions = profile.functions.empty() ? Json() : Json::parse(profile.functions);
  if (folder != nullptr)
    folder->open("perfetto.json") << perfetto_trace(profile, results.design.build, functions,
                                                    clock_mhz)
                                  << '\n';
  if (functions.is_null() || functions["steps"] == 0) return;
  results.figures["profile"].update(
      {{"function_steps", functions["steps"]}, {"functions", function_table(functions)}});
  functions.erase("timelines");
  results.series["functions"] = std::move(functions);
}

void declare_profile(FigureNames& names) {
  const std::string statistics = ".{min,p50,p99,max,total,mean,mean_ns}";
  declare(names, {"profile.{recalls,commands,unbalanced,function_steps}",
                  "profile.instructions" + kPercentiles,
                  fmt::format("profile.groups.{{{}}}{}", fmt::join(testbench::kGroupNames, ","),
                              statistics),
                  fmt::format("profile.shares.{{{}}}{}", fmt::join(kShareNames, ","), statistics),
                  fmt::format("profile.shares.{{{}}}.{{of_all_commands,counter}}",
                              fmt::join(kShareNames, ","))});
}

Json speed_up_json(const testbench::SpeedUp& speed_up) {
  Json json = {{"rows", speed_up.rows}};
  for (size_t method = 0; method < cmac::kRecallMethods; ++method) {
    const char* name = testbench::kRecallMethodNames[method];
    json["cycles"][name] = speed_up.cycles[method];
    json["instructions"][name] = speed_up.instructions[method];
    if (method != static_cast<size_t>(cmac::RecallMethod::kSoftware)) {
      json[name] = speed_up.cycles.back() / speed_up.cycles[method];
    }
  }
  return json;
}

std::function<void(const testbench::RecallProfile&)> log_recalls(OutputFolder& folder) {
  std::ostream& out = folder.open("recalls.csv");
  out << fmt::format("index,command,start_cycle,instructions,end_to_end,{},commands",
                     fmt::join(testbench::kShareNames, ","))
      << std::endl;  // nothing may wait in the buffer when the back ends fork
  return [&folder, &out](const testbench::RecallProfile& recall) {
    out << fmt::format("{},{},{},{},{},{},{}\n", recall.index, recall.commands.front().command,
                       recall.began, recall.instructions, recall.end_to_end,
                       fmt::join(recall.shares, ","), recall.commands.size());
    if (!out) folder.check("recalls.csv");
  };
}

}  // namespace cmacsim
