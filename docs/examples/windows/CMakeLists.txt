cmake_minimum_required(VERSION 3.22)
project(windows LANGUAGES CXX)

find_package(shunt REQUIRED)

add_executable(windows main.cc)
target_link_libraries(windows PRIVATE shunt::search)
