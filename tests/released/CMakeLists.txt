cmake_minimum_required(VERSION 3.22)
project(released LANGUAGES CXX)

find_package(shunt 1.0 REQUIRED)

add_executable(library library.cc)
target_link_libraries(library PRIVATE shunt::shunt)
