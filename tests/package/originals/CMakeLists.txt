# A project that was written for the three originals.
cmake_minimum_required(VERSION 3.18)
project(Originals C)
find_package(CLBlast REQUIRED)
find_package(clFFT 2.12 REQUIRED)
find_package(clBLAS 2.10 REQUIRED)
add_executable(user user.c)
target_include_directories(user PRIVATE ${CLFFT_INCLUDE_DIRS} ${CLBLAS_INCLUDE_DIRS})
target_link_libraries(user PRIVATE clblast ${CLFFT_LIBRARIES} ${CLBLAS_LIBRARIES})
