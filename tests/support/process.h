// Runs the real executable, in a folder of its own.

#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "io/descriptor.h"

namespace shunt::test {

using Arguments = std::vector<std::string>;

std::string ProgramPath();
// Of a file or folder in tests/fixtures.
std::string FixturePath(const std::string& name);

struct Finished {
  int exit = -1;  // 128 and the signal's number, if one killed it.
  std::string out;
  std::string err;
};

// A new folder, removed when the object goes.
class Folder {
 public:
  Folder();
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] std::string operator/(const std::string& name) const { return path_ / name; }
  void Write(const std::string& name, const std::string& bytes) const;
  void WriteScript(const std::string& name, const std::string& body) const;
  [[nodiscard]] std::string Read(const std::string& name) const;
  [[nodiscard]] bool Has(const std::string& name) const;
  [[nodiscard]] std::vector<std::string> List(const std::string& name = ".") const;

  // With this as the current folder.
  [[nodiscard]] Finished Shunt(Arguments arguments, const std::string& input = "") const;
  // For pipes, redirections and limits. `shunt` is on the path.
  [[nodiscard]] Finished Shell(const std::string& script) const;

 private:
  std::filesystem::path path_;
};

// A running program, whose standard input stays open until it is closed.
class Process {
 public:
  enum class Errors { kToFile, kToTerminal };

  Process(const Folder& folder, Arguments command, Errors errors = Errors::kToFile);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void Send(const std::string& bytes) const;
  void CloseInput();
  void Signal(int signal) const;
  // Reads its terminal until that shows the text. False if it ends first.
  [[nodiscard]] bool AwaitOnTerminal(const std::string& text) const;
  Finished Wait();

 private:
  Folder streams_;
  pid_t id_ = -1;
  int input_ = -1;
  io::Descriptor terminal_;
};

// Polls for up to a minute.
bool Eventually(const std::function<bool()>& holds);

}  // namespace shunt::test
