project('steps', 'cpp', 'cuda')
headers = include_directories('include')
plugin = shared_library('plugin', 'plugin.cu', include_directories: headers)
kernels = static_library('kernels', 'kernels.cu', 'scale.cu', include_directories: headers,
                         cuda_args: ['-rdc=true', '-DFACTOR=3'])
app = executable('app', 'main.cpp', include_directories: headers, link_with: [kernels, plugin],
                 dependencies: dependency('cuda'))
test('app', app)
