#include <fmt/format.h>

#include <algorithm>

#include "table_fixture.hpp"

namespace cmacsim::tests {
namespace {

constexpr int kCapturedRows = 120;

double drive_at(int row) { return row * 7 % 11 + 0.5; }
double force_at(int row) { return row * 5 % 13 + 0.25; }

// In `form`, {0} is the row's number, {1} seconds, {2} a clock time, and {3} and {4} the signals.
std::string captured(const char* form, int from = 0, int to = kCapturedRows) {
  std::string bytes;
  for (int row = from; row < to; ++row) {
    bytes += fmt::format(fmt::runtime(form), row, (row - 20) * 1e-4,
                         fmt::format("10:{:02}:{:02}", row / 60, row % 60), drive_at(row),
                         force_at(row));
  }
  return bytes;
}

struct Capture {
  const char* instrument;
  std::string bytes;
  const char* drive;
  const char* force;
  bool has_time = true;
};

std::vector<Capture> captures() {
  const std::string labview =
      "LabVIEW Measurement\t\nWriter_Version\t2\nSeparator\tTab\nDate\t2024/03/09\n"
      "***End_of_Header***\t\n\t\nChannels\t2\t\t\nSamples\t120\t120\t\n"
      "Date\t2024/03/09\t2024/03/09\t\nY_Unit_Label\tVolts\tNewtons\t\nX_Dimension\tTime\tTime\t\n"
      "X0\t0.0E+0\t0.0E+0\t\nDelta_X\t0.0001\t0.0001\t\n***End_of_Header***\t\t\t\n";
  const std::string names = "X_Value\tdrive\tforce\tComment\n";
  std::string with_commas = labview + names + captured("{1:f}\t{3:f}\t{4:f}\n");
  std::replace(with_commas.begin(), with_commas.end(), '.', ',');
  return {
      {"Rigol", "X,CH1,CH2,\nSecond,Volt,Volt,\n" + captured("{1:e},{3:e},{4:e},\n"), "CH1", "CH2"},
      {"Rigol, by increment",
       "X,CH1,CH2,Start,Increment,\nSequence,Volt,Volt,-2.0e-03,1.0e-04,\n" +
           captured("{0},{3:e},{4:e},\n"),
       "CH1", "CH2"},
      {"Keysight", "x-axis,1,2\nsecond,Volt,Volt\n" + captured("{1:+E},{3:+E},{4:+E}\n"), "1", "2"},
      {"Siglent",
       "Record Length,Analog:120\nVertical Scale,CH1:1.0,CH2:2.0\nSource,CH1,CH2\n"
       "Second,Volt,Volt\n" +
           captured("{1},{3},{4}\n"),
       "CH1", "CH2"},
      {"Tektronix",
       "Model,MSO2024\nSample Interval,1e-04,1e-04\nRecord Length,120,120\n\nLabel,,\n"
       "TIME,CH1,CH2\n" +
           captured("{1:e},{3},{4}\n"),
       "CH1", "CH2"},
      {"PicoScope", "Time,Channel A,Channel B\n(s),(V),(mV)\n\n" + captured("{1},{3},{4}\n"),
       "Channel A", "Channel B"},
      {"LabVIEW", labview + names + captured("{1:f}\t{3:f}\t{4:f}\n"), "drive", "force"},
      {"LabVIEW, decimal commas", with_commas, "drive", "force"},
      {"LabVIEW, a comment",
       labview + names + captured("{1:f}\t{3:f}\t{4:f}\t2\n", 0, 1) +
           captured("{1:f}\t{3:f}\t{4:f}\n", 1),
       "drive", "force"},
      {"LabVIEW, no times", labview + names + captured("\t{3:f}\t{4:f}\n"), "drive", "force",
       false},
      {"LabVIEW, a time for each channel",
       labview + "X_Value\tdrive\tX_Value\tforce\tComment\n" + captured("{1}\t{3}\t{1}\t{4}\n"),
       "drive", "force"},
      {"Campbell Scientific",
       "TOA5,Rig,CR1000,1031,Std.32,CPU:rig.CR1,4062,Fast\nTIMESTAMP,RECORD,drive,force\n"
       "TS,RN,counts,lbf\n\"\",\"\",Smp,Avg\n" +
           captured("\"2024-03-09 {2}\",{0},{3},{4}\n"),
       "drive", "force"},
      {"a logger with settings",
       "Logger,DL-4\nInterval,1,1\nGain,10,20\nDate and time,drive,force\n" +
           captured("09/03/2024 {2},{3},{4}\n"),
       "drive", "force"},
      {"a logger that was restarted",
       "millis,drive,force\n" + captured("{0}0,{3},{4}\n", 0, 50) + "millis,drive,force\n" +
           captured("{0}0,{3},{4}\n", 50),
       "drive", "force"},
  };
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(instruments, TableFixture)

BOOST_AUTO_TEST_CASE(channels_keep_their_names_and_time_is_left_out) {
  Numbers drive;
  Numbers force;
  for (int row = 0; row < kCapturedRows; ++row) {
    drive.push_back(drive_at(row));
    force.push_back(force_at(row));
  }
  for (const Capture& capture : captures()) {
    BOOST_TEST_CONTEXT(capture.instrument) {
      const auto table = read(capture.bytes);
      const auto chosen = table::choose_columns(table, {}, {});
      BOOST_TEST_REQUIRE(chosen.inputs.size() == 1U);
      BOOST_TEST(table.columns[chosen.inputs[0]].values == drive);
      BOOST_TEST(table.columns[chosen.targets.at(0)].values == force);
      BOOST_TEST(chosen.time_column.has_value() == capture.has_time);
      const auto named = table::choose_columns(table, {capture.drive}, {capture.force});
      BOOST_TEST(named.inputs == chosen.inputs);
      BOOST_TEST(named.targets == chosen.targets);
    }
  }
}

BOOST_AUTO_TEST_CASE(settings_beside_the_first_rows_are_left_out) {
  const auto table = read(captured("Probe Atten,10 X,,{1},{4},\n", 0, 1) +
                          captured("Record Length,1.2e+02,,{1},{4},\n", 1, 2) +
                          captured("Source,CH1,,{1},{4},\n", 2, 3) + captured(",,,{1},{4},\n", 3));
  const auto chosen = table::choose_columns(table, {}, {});
  BOOST_TEST(table.rows() == kCapturedRows);
  BOOST_TEST(chosen.inputs == Indices({3}));
  BOOST_TEST(chosen.targets == Indices({4}));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace cmacsim::tests
