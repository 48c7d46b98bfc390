module analyse

go 1.19
