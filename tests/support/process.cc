#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <tuple>
#include <utility>

#include "io/files.h"
#include "io/writing.h"

namespace shunt::test {

namespace fs = std::filesystem;

std::string ProgramPath() { return SHUNT_PROGRAM; }

std::string FixturePath(const std::string& name) { return SHUNT_TESTS "/fixtures/" + name; }

Folder::Folder() {
  std::string name = fs::temp_directory_path() / "shunt-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  path_ = name;
}

Folder::~Folder() {
  std::error_code error;
  fs::remove_all(path_, error);
}

void Folder::Write(const std::string& name, const std::string& bytes) const {
  fs::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << bytes;
}

void Folder::WriteScript(const std::string& name, const std::string& body) const {
  Write(name, "#!/bin/sh\n" + body + "\n");
  fs::permissions(path_ / name, fs::perms::owner_all);
}

std::string Folder::Read(const std::string& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path_ / name, std::ios::binary).rdbuf();
  return bytes.str();
}

bool Folder::Has(const std::string& name) const { return fs::exists(path_ / name); }

std::vector<std::string> Folder::List(const std::string& name) const {
  std::vector<std::string> names;
  for (const auto& entry : fs::directory_iterator(path_ / name)) {
    names.push_back(entry.path().filename());
  }
  std::sort(names.begin(), names.end());
  return names;
}

Finished Folder::Shunt(Arguments arguments, const std::string& input) const {
  arguments.insert(arguments.begin(), ProgramPath());
  Process process(*this, std::move(arguments));
  process.Send(input);
  process.CloseInput();
  return process.Wait();
}

Finished Folder::Shell(const std::string& script) const {
  Process process(*this, {"bash", "-o", "pipefail", "-c", "PATH=$0:$PATH; " + script,
                          fs::path(ProgramPath()).parent_path()});
  process.CloseInput();
  return process.Wait();
}

Process::Process(const Folder& folder, Arguments command, Errors errors) {
  std::signal(SIGPIPE, SIG_IGN);
  std::array<int, 2> pipe{};
  if (pipe2(pipe.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot make a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, pipe[0], STDIN_FILENO);
  for (const auto& [stream, name] : {std::pair(STDOUT_FILENO, "out"), {STDERR_FILENO, "err"}}) {
    posix_spawn_file_actions_addopen(&actions, stream, (streams_ / name).c_str(),
                                     O_WRONLY | O_CREAT | O_APPEND, 0600);
  }
  if (errors == Errors::kToTerminal) {
    terminal_ = io::Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC));
    if (unlockpt(terminal_.get()) != 0) throw std::runtime_error("cannot make a terminal");
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, ptsname(terminal_.get()),
                                     O_WRONLY | O_NOCTTY, 0);
  }
  posix_spawn_file_actions_addchdir_np(&actions, (folder / "").c_str());
  std::vector<char*> argv(command.size() + 1);
  std::transform(command.begin(), command.end(), argv.begin(),
                 [](std::string& word) { return word.data(); });
  const int failure = posix_spawnp(&id_, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(pipe[0]);
  input_ = pipe[1];
  if (failure != 0) throw std::runtime_error("cannot start " + command[0]);
}

Process::~Process() {
  CloseInput();
  if (id_ < 0) return;
  Signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

// A program that refuses its input may leave before reading all of it.
void Process::Send(const std::string& bytes) const { std::ignore = io::WriteAll(input_, bytes); }

void Process::CloseInput() {
  if (input_ >= 0) close(std::exchange(input_, -1));
}

void Process::Signal(int signal) const { kill(id_, signal); }

bool Process::AwaitOnTerminal(const std::string& text) const {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  std::string shown;
  for (std::array<char, 256> chunk{}; shown.find(text) == std::string::npos;) {
    if (std::chrono::steady_clock::now() > give_up) return false;
    const ssize_t size = read(terminal_.get(), chunk.data(), chunk.size());
    if (size <= 0) return false;
    shown.append(chunk.data(), size);
  }
  return true;
}

Finished Process::Wait() {
  // A full terminal would block it. Nothing ever shows this text.
  if (terminal_.is_open()) std::ignore = AwaitOnTerminal({'\0'});
  int status = 0;
  waitpid(std::exchange(id_, -1), &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams_.Read("out"),
          streams_.Read("err")};
}

bool Eventually(const std::function<bool()>& holds) {
  for (int polls = 0; polls < 12'000; ++polls) {
    if (holds()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return false;
}

}  // namespace shunt::test
