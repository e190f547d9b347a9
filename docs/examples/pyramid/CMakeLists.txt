cmake_minimum_required(VERSION 3.22)
project(pyramid LANGUAGES CXX)

find_package(shunt REQUIRED)

add_executable(pyramid main.cc)
target_link_libraries(pyramid PRIVATE shunt::search)
