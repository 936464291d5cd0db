// The files that a job leaves.
#pragma once

#include <string>
#include <vector>

namespace weft::jobs {

// A long job should not end in finding that its results have nowhere to go. This throws unless each
// output can be written, and is no other output, nor one of `others`. Empty names do not count.
void check_outputs(const std::vector<std::string>& outputs, std::vector<std::string> others);

}  // namespace weft::jobs
