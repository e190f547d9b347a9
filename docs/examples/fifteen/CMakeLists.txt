cmake_minimum_required(VERSION 3.22)
project(fifteen LANGUAGES CXX)

find_package(shunt REQUIRED)

add_executable(fifteen main.cc)
target_link_libraries(fifteen PRIVATE shunt::search)
