#pragma once

#include <fmt/format.h>

#include <vector>

#include "cmacsim/scenario/scenario.hpp"

namespace cmacsim {

// Makes a list of one serve all `count` things. Throws SettingError if it has another length.
template <class T>
void one_for_each(const char* key, std::vector<T>& list, size_t count,
                  const char* things = "inputs") {
  if (list.size() == 1) list.assign(count, T(list[0]));
  refuse_if(!list.empty() && list.size() != count, key,
            fmt::format("there are {} entries for {} {}; give one for each, or one for all",
                        list.size(), count, things));
}

}  // namespace cmacsim
