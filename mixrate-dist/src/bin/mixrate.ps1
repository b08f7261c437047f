# Runs mixrate from PowerShell. Honours JAVA_HOME; MIXRATE_JAVA_OPTS adds options for the JVM.
# PowerShell hands mixrate.cmd an argument without its quotes, and cmd.exe would then read x/2^2 as x/22.
$java = if ($env:JAVA_HOME) { Join-Path $env:JAVA_HOME.Trim('"') 'bin/java' } else { 'java' }
if (-not (Get-Command $java -ErrorAction Ignore)) {
    [Console]::Error.WriteLine("mixrate: there is no $java; install a JDK 17 or later, or set JAVA_HOME")
    exit 1
}
$options = @("@$PSScriptRoot/jvm.options")
# The user's options may pick a collector, and so may a file of options that they name.
$given = " $env:JAVA_TOOL_OPTIONS $env:JDK_JAVA_OPTIONS $env:_JAVA_OPTIONS $env:MIXRATE_JAVA_OPTS"
if ($given -notmatch '-XX:(\+Use(G1|Parallel|Z|Shenandoah|Epsilon)GC|\+AggressiveHeap|VMOptionsFile=|Flags=)|\s["'']?@') {
    $options += "@$PSScriptRoot/collector.options"
}
$options += @(-split $env:MIXRATE_JAVA_OPTS | Where-Object { $_ })
# To PowerShell, 0,1.5 is a list of numbers.
$words = @($args | ForEach-Object { if ($_ -is [array]) { ($_ | ForEach-Object { "$_" }) -join ',' } else { $_ } })

$encoding = [Console]::OutputEncoding
try {
    [Console]::OutputEncoding = [Text.UTF8Encoding]::new($false)
    & $java $options -jar "$PSScriptRoot/../lib/mixrate.jar" $words
} finally {
    [Console]::OutputEncoding = $encoding
}
exit $LASTEXITCODE
