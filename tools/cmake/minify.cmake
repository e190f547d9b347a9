# Makes the search library's code short without changing what it means.

# Until `restore` is called, these stand for a space within a string and for the edge of a word.
# The glue keeps a word within a string from being taken for a name.
string(ASCII 1 space)
string(ASCII 2 edge)
string(ASCII 3 glue)

# Leaves out the comments, the includes and the needless spaces of the code in `text`, and marks its
# words.
function(squeeze)
  string(REGEX REPLACE "#include [\"<][^\n]+|#pragma once| *//[^\n]*|\\\\\n" "" text "${text}")
  string(REPLACE "[[nodiscard]] " "" text "${text}")
  string(REGEX REPLACE "(<|, )typename( [A-Z][a-z]*[,>]|\\.\\.\\.)" "\\1class\\2" text "${text}")
  string(REPLACE ";" "${edge}" text "${text}") # It would break the list.
  string(REGEX MATCHALL "\"[^\"\n]*\"" literals "${text}")
  foreach(literal IN LISTS literals)
    string(REPLACE " " "${space}" kept "${literal}")
    string(REGEX REPLACE "[A-Za-z0-9_]+" "${glue}\\0" kept "${kept}")
    string(REPLACE "${literal}" "${kept}" text "${text}")
  endforeach()
  string(REPLACE "${edge}" ";" text "${text}")
  # A space can matter only between two words, or between two operators.
  set(operator "[-+*/%<>=!&|^?:~.]")
  string(REGEX REPLACE "  +" " " text "${text}")
  string(REGEX REPLACE " ?([][(){};,\n]) ?" "\\1" text "${text}")
  string(REGEX REPLACE "([A-Za-z0-9_]) (${operator})" "\\1\\2" text "${text}")
  string(REGEX REPLACE "(${operator}) ([A-Za-z0-9_])" "\\1\\2" text "${text}")
  string(REGEX REPLACE " ?(&&|\\|\\|) ?" "\\1" text "${text}")
  # A compiler quotes the line of an error, so each statement keeps a line of its own.
  string(REGEX REPLACE "\n+" "\n" text "${text}")
  string(REGEX REPLACE "([{,:>(=&|?+])\n([^#])" "\\1\\2" text "${text}")
  string(REGEX REPLACE "\n(}+)" "\\1" text "${text}")
  string(REGEX REPLACE "[A-Za-z0-9_'\"${space}${glue}]+" "${edge}\\0${edge}" text "${text}")
  set(text "${text}" PARENT_SCOPE)
endfunction()

function(restore)
  string(REPLACE "${edge}" "" text "${text}")
  string(REPLACE "${space}" " " text "${text}")
  string(REPLACE "${glue}" "" text "${text}")
  set(text "${text}" PARENT_SCOPE)
endfunction()

# Sets `result` to the words in the squeezed code that match the pattern, after the `prefix`.
function(find_words result code prefix pattern)
  string(REGEX MATCHALL "${prefix}${edge}(${pattern})${edge}" words "${code}")
  list(REMOVE_DUPLICATES words)
  list(TRANSFORM words REPLACE ".*${edge}(.+)${edge}" "\\1")
  set(${result} ${words} PARENT_SCOPE)
endfunction()

# Gives each private name in the squeezed `text` a short one, such as a7. `interface` is the part of
# it that declares what users may name.
function(shorten_names interface)
  set(word "[A-Za-z0-9_]+")
  find_words(names "${text}" "" "[A-Za-z][A-Za-z0-9_]${word}")
  # Users know these, or macros paste them together.
  find_words(public "${interface}" "" "k?[A-Z]${word}")
  list(REMOVE_ITEM public Value State Objective)
  list(FILTER names EXCLUDE REGEX "^(Names|Misspells|Own|Move|Any|WellFormed|SampleOf)([A-Z]|$)|Type$|^SolveBy|^[A-Z_]+$|_t$")
  string(REGEX MATCH "Decoys[^}]*" decoys "${text}")
  find_words(members_of_problems "${decoys}" "" "[A-Z]${word}")
  # The checks of a problem's type look for these spellings.
  string(REGEX MATCHALL "\n${edge}SHUNT_(NAME|NUMBER|FIGURE)${edge}[^)]*" checks "${text}")
  find_words(spellings "${checks}" "" "[a-z]${word}")
  find_words(members "${text}" "::" "[a-z][a-z0-9_]*[a-z0-9]")
  list(APPEND members assign back begin capacity clear data emplace emplace_back empty end extract
       find first front has_value key mapped pop_back push_back rbegin rend reserve reset resize second
       shrink_to_fit size subspan insert value_or fetch_add owns_lock)
  find_words(fields "${interface}" "" "[a-z][a-z0-9_]*[a-z0-9]")
  list(REMOVE_ITEM fields parent budget index settings limits options word)
  list(REMOVE_ITEM names ${public} ${members_of_problems} ${spellings} ${members} ${fields} Anneal
       Move ForEachMove Apply define endif ifdef ifndef undef
       alignas auto bool break case catch char class
       concept const constexpr continue decltype default delete deprecated double else enum explicit false float
       for friend get gnu inline int likely long maybe_unused mutable namespace no_unique_address
       nullptr operator private public requires return sizeof static static_assert static_cast
       reinterpret_cast struct switch template this throw true try typename unlikely using void while)
  set(letters abcdefghijklmnopqrstuvwxzACDEFGHIJKLMNOPQRSTUVWXYZ) # The C library has y1 and B0.
  set(count 0)
  foreach(name IN LISTS names)
    math(EXPR letter "${count} % 50")
    math(EXPR number "${count} / 50")
    math(EXPR count "${count} + 1")
    string(SUBSTRING ${letters} ${letter} 1 letter)
    string(REPLACE "${edge}${name}${edge}" "${letter}${number}" text "${text}")
  endforeach()
  set(text "${text}" PARENT_SCOPE)
endfunction()

# Puts macros in place of the commonest phrases of the squeezed `text`. The code must stand
# between the `prologue` and the `epilogue`.
function(abbreviate_keywords)
  set(phrases "namespace shunt::search::internal" "if constexpr" "static constexpr" "const auto"
      std::vector std::optional std::span std::max std::min std::exchange std::move
      std::invalid_argument std::numeric_limits std::remove_cvref_t std::floating_point
      std::memory_order_relaxed std::is_trivially_copyable_v std::conditional_t Clock::time_point
      gnu::noinline maybe_unused inline constexpr const return static static_cast template typename
      requires class struct using false nullptr concept auto bool void double size_t uint32_t int64_t
      uint64_t Budget BeamSettings FractionSpent kUnlimitedWork MoveTurns AnyHash is_goal bound width
      turns moves move size answer start)
  string(REGEX MATCHALL . letters abcdefghijklmnopqrstuvwxyz)
  string(TOUPPER "${letters}" capitals)
  list(TRANSFORM letters PREPEND _ OUTPUT_VARIABLE abbreviations)
  list(TRANSFORM letters APPEND _)
  list(TRANSFORM capitals APPEND _)
  list(APPEND abbreviations ${capitals} ${letters})
  foreach(phrase IN LISTS phrases)
    list(POP_FRONT abbreviations abbreviation)
    string(REGEX REPLACE "[A-Za-z0-9_]+" "${edge}\\0${edge}" marked "${phrase}")
    string(REPLACE "${marked}" "${abbreviation}" text "${text}")
    string(APPEND prologue "#define ${abbreviation} ${phrase}\n")
    string(APPEND epilogue "#undef ${abbreviation}\n")
  endforeach()
  foreach(variable text prologue epilogue)
    set(${variable} "${${variable}}" PARENT_SCOPE)
  endforeach()
endfunction()
