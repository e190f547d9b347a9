// Runs the real executable, in a folder of its own.

#pragma once

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace shunt::test {

using Arguments = std::vector<std::string>;

std::string ProgramPath();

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
  Process(const Folder& folder, Arguments command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  void Send(const std::string& bytes) const;
  void CloseInput();
  void Signal(int signal) const;
  // Returns once it has used this much processor time, and so is well into its work.
  void AwaitWork(double seconds) const;
  Finished Wait();

 private:
  Folder streams_;
  pid_t id_ = -1;
  int input_ = -1;
};

// Polls for up to a minute.
bool Eventually(const std::function<bool()>& holds);

}  // namespace shunt::test
