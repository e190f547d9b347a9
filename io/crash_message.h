// Finds the cause of a crash in what a program wrote to stderr.

#pragma once

#include <string>

#include "absl/strings/string_view.h"

namespace shunt::io {

// The last error that the runtime of C++, Rust, Go, Java, C#, Python or Node announced, as one
// line. Empty if there is none. Runtimes often end with a stack or a note that is the same for any
// error.
std::string RuntimeErrorIn(absl::string_view errors);

// The file and the line at which the runtime says that the program failed, or else an empty text.
// Frames of the runtime's own library are passed over.
std::string PlaceOfCrashIn(absl::string_view errors);

// The last line that is no frame of a stack, no score and no [DATA].
std::string LastRemarkIn(absl::string_view errors);

// The text without the numbers, addresses and quotations that differ between crashes of one cause.
std::string WithoutParticulars(std::string text);

}  // namespace shunt::io
