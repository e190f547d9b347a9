cmake_minimum_required(VERSION 3.22)
project(flowshop LANGUAGES CXX)

find_package(shunt REQUIRED)

add_executable(flowshop main.cc)
target_link_libraries(flowshop PRIVATE shunt::search)
