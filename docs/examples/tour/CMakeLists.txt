cmake_minimum_required(VERSION 3.22)
project(tour LANGUAGES CXX)

find_package(shunt REQUIRED)

add_executable(tour main.cc)
target_link_libraries(tour PRIVATE shunt::search)
