add_test(NAME Manual.Links COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/links.py")
add_test(NAME Manual.PublicNames COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/public_names.py")

# A reader's program could not link the sanitizers' build of the library.
if(NOT CMAKE_CXX_FLAGS MATCHES -fsanitize)
  foreach(page README docs/first-beam docs/library)
    cmake_path(GET page FILENAME name)
    add_test(NAME Manual.${name} COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/follow"
             "${PROJECT_SOURCE_DIR}/${page}.md" "$<TARGET_FILE:shunt>")
  endforeach()
endif()
